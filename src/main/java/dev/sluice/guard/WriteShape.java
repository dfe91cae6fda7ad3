package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.config.HiddenRule;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a write does, as far as its text tells.
 *
 * @param tables those that it writes or redefines; for a write to a view, the tables behind it
 * @param risk why its kind is more than an ordinary write
 * @param rows its parts, if it is one plain INSERT, UPDATE or DELETE of one table
 * @param follows columns that must be hidden by name before it runs
 * @param names every name in it, to find the functions and triggers that it may replace
 */
public record WriteShape(
        Verb verb,
        List<Relation> tables,
        Set<Feature> features,
        @Nullable String risk,
        @Nullable RowWrite rows,
        List<HiddenRule> follows,
        Set<String> names) {

    public enum Verb {
        INSERT,
        UPDATE,
        DELETE,
        /** Overwrites or deletes rows in a way that no query can follow: MERGE, REPLACE, several targets. */
        REWRITE,
        EMPTY,
        DROP,
        /** Replaces a view, or changes a table in a way that can lose values. */
        ALTER,
        /** Changes definitions, and loses no rows. */
        DEFINE,
        /** Could touch any table. */
        UNKNOWN;

        public boolean writesRows() {
            return compareTo(REWRITE) <= 0;
        }
    }

    public enum Feature {
        /** It says CASCADE. */
        CASCADES,
        /** It cannot run in a transaction. */
        STANDALONE,
        /** It keeps writers waiting for as long as it takes to read the table. */
        SCANS_UNDER_LOCK,
        /** It builds an index and changes nothing else. */
        INDEXES,
        /** It takes no lock that stops writers. */
        LOCK_FREE
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }
}
