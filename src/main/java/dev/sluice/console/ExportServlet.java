package dev.sluice.console;

import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditFilter;
import dev.sluice.audit.AuditQueue;
import dev.sluice.audit.AuditSearch;
import dev.sluice.audit.AuditTrail;
import dev.sluice.change.ChangeFilter;
import dev.sluice.change.ChangeLine;
import dev.sluice.change.ChangeSearch;
import dev.sluice.store.Found;
import dev.sluice.tool.ToolFailure;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.function.Function;

/** Everything that a list's filters match, as CSV. It is written a page at a time, however long it is. */
@WebServlet({"/console/audit.csv", "/console/history.csv", "/console/backups.csv"})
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

    @Inject
    private transient ChangeSearch changes;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String file = request.getServletPath().substring("/console/".length());
        try {
            if (file.equals("audit.csv")) {
                AuditFilter filter = search.auditFilter();
                write(
                        begin(
                                file,
                                response,
                                "id,at,actor_kind,actor,action,connection,change_id,outcome,detail,message"),
                        before -> auditSearch.find(filter, before, ROWS),
                        ExportServlet::row);
            } else {
                ChangeFilter filter = search.changeFilter(
                        file.equals("history.csv") ? ChangeFilter.Shelf.DECIDED : ChangeFilter.Shelf.BACKED_UP);
                write(
                        begin(
                                file,
                                response,
                                "id,proposed_at,connection,asked_by,reason,kind,summary,sql,status,undone,decided_by,"
                                        + "decided_at,rows_affected,backup_bytes,backup_until"),
                        before -> changes.find(filter, before, ROWS),
                        ExportServlet::row);
            }
        } catch (ToolFailure badFilter) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST);
        }
    }

    private PrintWriter begin(String file, HttpServletResponse response, String headings) throws IOException {
        Actor actor = Actor.user(visitor.getPerson().name());
        audit.add(
                new AuditEntry(Instant.now(), actor, "export", null, null, "ok", file + "?" + search.getQuery(), null));
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=\"sluice-" + file + "\"");
        response.getWriter().print(Csv.START + headings + "\r\n");
        return response.getWriter();
    }

    private static <T> void write(PrintWriter out, Function<Long, Found<T>> pages, Function<T, String> line) {
        Long next = Long.MAX_VALUE;
        while (next != null && !out.checkError()) {
            Found<T> found = pages.apply(next);
            found.rows().stream().map(line).forEach(out::print);
            next = found.next();
        }
    }

    private static String row(AuditTrail.Row row) {
        AuditEntry entry = row.entry();
        return Csv.row(
                row.id(),
                entry.at(),
                entry.actor().kind(),
                entry.actor().name(),
                entry.action(),
                entry.connection(),
                entry.changeId(),
                entry.outcome(),
                entry.detail(),
                entry.message());
    }

    private static String row(ChangeLine line) {
        return Csv.row(
                line.id(),
                line.createdAt(),
                line.connection(),
                line.client(),
                line.clientReason(),
                line.kind().label(),
                line.summary(),
                line.sql(),
                line.status().label(),
                line.undone(),
                line.decidedBy(),
                line.decidedAt(),
                line.rowsAffected(),
                line.backupBytes(),
                line.backupUntil());
    }
}
