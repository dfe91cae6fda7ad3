package dev.sluice.wordpress.search;

import dev.sluice.guard.Visibility;
import java.io.OutputStream;
import java.sql.Connection;

/**
 * What a run that writes is lent. Its caller commits or rolls back.
 *
 * @param connection in a transaction, in strict mode
 * @param journal gets what undoing the run will need
 */
public record Run(Connection connection, Visibility visibility, OutputStream journal, Progress progress) {}
