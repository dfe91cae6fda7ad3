package dev.sluice.engine;

import java.sql.ResultSet;
import java.sql.SQLException;

/** How the values of one of an engine's types become JSON. */
@FunctionalInterface
public interface ValueType {
    /** Writes exactly one value, null included. */
    void write(ResultSet row, int column, Cells cells) throws SQLException;
}
