package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.ToolFailure;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The forms of SHOW and DESCRIBE that a client may run, each with the filter that its answer needs. */
final class ShowCheck {
    private static final Set<String> MODIFIERS = Set.of("FULL", "GLOBAL", "SESSION", "LOCAL");
    private static final Set<String> FROM = Set.of("FROM", "IN");
    private static final Set<String> CONDITION_SYMBOLS = Set.of("=", "<", ">", "!", "(", ")", ",");
    private static final Set<String> BEFORE_BRACKET = Set.of("WHERE", "IN", "AND", "OR", "NOT", "(");
    private static final TextFilter AS_IT_IS = (column, text) -> text;

    private final Visibility visibility;
    private final Tokens tokens;
    private int at;

    ShowCheck(Visibility visibility, Tokens tokens) {
        this.visibility = visibility;
        this.tokens = tokens;
    }

    CheckedRead check() {
        Rewrite rewrite = new Rewrite(tokens);
        TextFilter filter = tokens.dialect().has(Trait.SHOWS_OBJECTS) ? listing(rewrite) : setting();
        Footprint nothing = new Footprint(visibility, Outline.of(Tokens.of(tokens.dialect(), ""), 0));
        return new CheckedRead(nothing, rewrite, CheckedRead.Shape.DESCRIPTION, Set.of(), filter);
    }

    private TextFilter setting() {
        StringBuilder name = new StringBuilder();
        for (int index = 1; index < tokens.size(); index++) {
            name.append(tokens.get(index).value());
        }
        if (Secrets.isSecretSetting(name.toString())) {
            throw ToolFailure.refused("That setting may hold a secret, so it is not shown. Other settings are.");
        }
        if (tokens.is(1, "TABLES") || tokens.is(1, "DATABASES") || tokens.is(1, "CREATE") || tokens.is(1, "COLUMNS")) {
            throw unsupported();
        }
        return (column, text) -> column.equals("name") && Secrets.isSecretSetting(text) ? null : text;
    }

    private TextFilter listing(Rewrite rewrite) {
        at = tokens.is(0, "SHOW") ? tokens.skip(1, MODIFIERS) + 1 : 1;
        String subject = tokens.is(0, "SHOW") ? tokens.get(at - 1).key() : "DESCRIBE";
        TextFilter filter = switch (subject) {
            case "DATABASES", "SCHEMAS" -> (column, text) -> visibility.isOffered(text) ? text : null;
            case "TABLES" -> tables();
            case "TABLE" -> tableStatus();
            case "DESCRIBE" -> columns(table(rewrite));
            case "COLUMNS", "FIELDS" -> columns(tableAfter(FROM, rewrite));
            case "INDEX", "INDEXES", "KEYS" -> indexes(tableAfter(FROM, rewrite));
            case "CREATE" -> definition(tableAfter(Set.of("TABLE", "VIEW"), rewrite));
            case "VARIABLES" ->
                (column, text) -> column.equals("Variable_name") && Secrets.isSecretSetting(text) ? null : text;
            case "STATUS", "COLLATION", "CHARSET", "ENGINES" -> AS_IT_IS;
            default -> throw unsupported();
        };
        requirePlainCondition();
        return filter;
    }

    private TextFilter tables() {
        String named = database();
        String schema = named != null
                ? named
                : String.join("", visibility.catalog().naming().searchPath());
        if (!visibility.isOffered(schema)) {
            throw ToolFailure.notFound(
                    "That database is not on this connection. Add FROM and a name from list_schemas.");
        }
        return AS_IT_IS;
    }

    private TextFilter tableStatus() {
        if (!tokens.is(at++, "STATUS") || visibility.withholdsAnything()) {
            throw unsupported();
        }
        return tables();
    }

    private static TextFilter columns(Shield shield) {
        return (column, text) -> column.equals("Field") && shield.hides(text)
                ? null
                : shield.mask().apply(text);
    }

    private static TextFilter indexes(Shield shield) {
        return (column, text) -> column.equals("Key_name")
                        && shield.hiddenIndexes().stream()
                                .anyMatch(index -> index.name().equals(text))
                ? null
                : shield.mask().apply(text);
    }

    private TextFilter definition(Shield shield) {
        return (column, text) ->
                column.startsWith("Create ") ? new Redaction(visibility).ddl(shield.relation(), text) : text;
    }

    private Shield tableAfter(Set<String> keywords, Rewrite rewrite) {
        if (!tokens.isOneOf(at++, keywords)) {
            throw unsupported();
        }
        return table(rewrite);
    }

    private Shield table(Rewrite rewrite) {
        int from = at;
        if (!tokens.isName(from)) {
            throw unsupported();
        }
        at = tokens.afterName(from);
        String table = tokens.name(at - 1);
        String qualifier = at > from + 1 ? tokens.name(at - 3) : null;
        String database = database();
        Relation relation = new Lookup(visibility).relation(database != null ? database : qualifier, table);
        rewrite.replace(new Range(from, at), tokens.dialect().quote(relation.name()));
        return visibility.shield(relation);
    }

    private @Nullable String database() {
        if (!tokens.isOneOf(at, FROM)) {
            return null;
        }
        at += 2;
        return tokens.name(at - 1);
    }

    /** A function, a query or arithmetic could tell something of the rows that the filter then removes. */
    private void requirePlainCondition() {
        if (at < tokens.size() && !tokens.is(at, "LIKE") && !tokens.is(at, "WHERE")) {
            throw unsupported();
        }
        for (int index = at; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            boolean plain = token.kind() == Token.Kind.STRING
                    || token.kind() == Token.Kind.NUMBER
                    || (token.isName()
                            && !tokens.isOneOf(
                                    index, Set.of("SELECT", "TABLE", "VALUES", "DIV", "REGEXP", "RLIKE", "FOR")))
                    || tokens.isOneOf(index, CONDITION_SYMBOLS);
            if (!plain || (token.is("(") && !tokens.isOneOf(index - 1, BEFORE_BRACKET))) {
                throw ToolFailure.refused(
                        "After SHOW, a condition can only compare columns with constants. Use LIKE, = or IN.");
            }
        }
    }

    private static ToolFailure unsupported() {
        return ToolFailure.refused("That form of SHOW or DESCRIBE is not offered. Use list_schemas, list_tables,"
                + " describe_table or get_ddl, or SHOW with the name of a setting.");
    }
}
