package dev.sluice.wordpress;

import dev.sluice.connection.Database;
import dev.sluice.testing.TestDatabase;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Reversal;
import dev.sluice.wordpress.search.Rewrite;
import dev.sluice.wordpress.search.Run;
import dev.sluice.wordpress.search.Search;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.function.Supplier;

/** Runs searches on a database, each in a transaction of its own. */
final class Moves implements AutoCloseable {
    final Database database;
    final TestDatabase test;

    record Done(long rows, ByteArrayOutputStream journal) {}

    Moves(TestDatabase test, String... hidden) {
        this.test = test;
        database = new Database(test.hiding(hidden));
    }

    static Search search(String from, String to) {
        return new Search(from, to, null, null, false, false, false, false);
    }

    Report dryRun(Search search) {
        return new Sites(database).dryRun(search, text -> {});
    }

    Done apply(Search search) {
        return approve(search).get();
    }

    Supplier<Done> approve(Search search) {
        Report report = dryRun(search);
        return () -> run(run -> Rewrite.apply(run, search, report));
    }

    Done undo(Done done) {
        return run(run -> Reversal.apply(
                run, test.schema(), new ByteArrayInputStream(done.journal().toByteArray())));
    }

    interface Work {
        long run(Run run) throws SQLException, IOException;
    }

    Done run(Work work) {
        try (Connection c = DriverManager.getConnection(
                "jdbc:mysql://" + test.url().address()
                        + "/?user=root&useServerPrepStmts=true&characterEncoding=UTF-8&characterSetResults=UTF-8&tinyInt1isBit=false")) {
            c.setAutoCommit(false);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            long rows = work.run(new Run(c, database.confirmed(), out, t -> {}, () -> {}));
            c.commit();
            return new Done(rows, out);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
