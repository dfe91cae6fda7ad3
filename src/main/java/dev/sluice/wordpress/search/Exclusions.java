package dev.sluice.wordpress.search;

import java.util.Optional;

/** The tables and columns whose matches are counted and left alone, each with its reason. */
final class Exclusions {
    private Exclusions() {}

    static Optional<String> of(Table table, Field field, Search search) {
        if (table.key().isEmpty()) {
            return Optional.of("the table has no key to address its rows by");
        }
        if (field.name().equals("guid") && table.name().endsWith("posts") && !search.includeGuid()) {
            return Optional.of(
                    "post GUIDs must not change, or feed readers show old posts as new; include_guid changes them");
        }
        if (field.name().equals("user_pass")) {
            return Optional.of("password hashes");
        }
        if (table.relation()
                .column(field.name())
                .map(column -> column.generatedFrom())
                .isPresent()) {
            return Optional.of("a generated column, which follows the columns it is made from");
        }
        if (field.isChoice() || field.type().equals("binary")) {
            return Optional.of("a column of type " + field.type() + ", which takes no other text");
        }
        return table.relation().transactional() || search.allowNonTransactional()
                ? Optional.empty()
                : Optional.of("the table cannot roll back (MyISAM or Aria); allow_non_transactional changes it");
    }
}
