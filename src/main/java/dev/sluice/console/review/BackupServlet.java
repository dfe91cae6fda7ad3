package dev.sluice.console.review;

import dev.sluice.change.Reviews;
import dev.sluice.console.Visitor;
import dev.sluice.tool.ToolFailure;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Hands an admin the file of a change's backup. */
@WebServlet("/console/admin/backup.zip")
public class BackupServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Inject
    private transient Reviews reviews;

    @Inject
    private transient Visitor visitor;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String id = Objects.toString(request.getParameter("id"), "");
        try {
            Path file = reviews.download(visitor.getPerson(), id);
            response.setContentType("application/zip");
            response.setContentLengthLong(Files.size(file));
            response.setHeader("Content-Disposition", "attachment; filename=\"sluice-backup-" + id + ".zip\"");
            Files.copy(file, response.getOutputStream());
        } catch (ToolFailure missing) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
        }
    }
}
