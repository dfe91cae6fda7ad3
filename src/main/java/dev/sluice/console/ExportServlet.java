package dev.sluice.console;

import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditFilter;
import dev.sluice.audit.AuditQueue;
import dev.sluice.audit.AuditSearch;
import dev.sluice.audit.AuditTrail;
import dev.sluice.tool.ToolFailure;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;

/** Everything that a list's filters match, as CSV. It is written a page at a time, however long it is. */
@WebServlet({"/console/audit.csv"})
public class ExportServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final int ROWS = 1000;

    @Inject
    private transient AuditSearch auditSearch;

    @Inject
    private transient AuditQueue audit;

    @Inject
    private transient Search search;

    @Inject
    private transient Visitor visitor;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String file = request.getServletPath().substring("/console/".length());
        try {
            AuditFilter filter = search.auditFilter();
            audit.add(new AuditEntry(
                    Instant.now(),
                    Actor.user(visitor.getPerson().name()),
                    "export",
                    null,
                    null,
                    "ok",
                    file + "?" + search.getQuery(),
                    null));
            response.setContentType("text/csv;charset=UTF-8");
            response.setHeader("Content-Disposition", "attachment; filename=\"sluice-" + file + "\"");
            PrintWriter out = response.getWriter();
            out.print(Csv.START);
            writeAudit(filter, out);
        } catch (ToolFailure badFilter) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST);
        }
    }

    private void writeAudit(AuditFilter filter, PrintWriter out) {
        out.print(Csv.row(
                "id",
                "at",
                "actor_kind",
                "actor",
                "action",
                "connection",
                "change_id",
                "outcome",
                "detail",
                "message"));
        Long next = Long.MAX_VALUE;
        while (next != null && !out.checkError()) {
            AuditSearch.Found found = auditSearch.find(filter, next, ROWS);
            for (AuditTrail.Row row : found.rows()) {
                AuditEntry entry = row.entry();
                out.print(Csv.row(
                        row.id(),
                        entry.at(),
                        entry.actor().kind(),
                        entry.actor().name(),
                        entry.action(),
                        entry.connection(),
                        entry.changeId(),
                        entry.outcome(),
                        entry.detail(),
                        entry.message()));
            }
            next = found.next();
        }
    }
}
