package dev.sluice.wordpress;

import static dev.sluice.change.ChangeTools.REASON;
import static dev.sluice.tool.Tool.CONNECTION;

import dev.sluice.tool.Answer;
import dev.sluice.tool.Call;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Tool;
import dev.sluice.wordpress.search.Search;
import dev.sluice.wordpress.site.NewValue;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Declares the WordPress tools. */
@ApplicationScoped
public class WordPressTools implements Feature {
    private static final Parameter<Optional<String>> SCHEMA =
            Parameter.string("schema", "Default: the connection's.").optional();
    private static final Parameter<Optional<String>> PREFIX =
            Parameter.string("prefix", "Table prefix, if there are several.").optional();
    private static final Parameter<String> NAME = Parameter.string("name", "Option name.");
    private static final Parameter<Integer> BLOG = Parameter.integer(
                    "blog", "Multisite blog id. Default 1.", 1, Integer.MAX_VALUE)
            .orElse(1);

    private static final Parameter<Optional<JsonNode>> VALUE =
            Parameter.json("value", "The new value.").optional();
    private static final Parameter<Optional<String>> RAW =
            Parameter.string("raw", "Exact text, instead of value.").optional();
    private static final Parameter<Boolean> FORCE = flag("force", "Allow broken serialized data.");
    private static final Parameter<String> SEARCH = Parameter.string("search", "Text to find.");
    private static final Parameter<String> REPLACE = Parameter.string("replace", "May be empty.");
    private static final Parameter<Boolean> DRY_RUN =
            Parameter.bool("dry_run", "Default true: only count.").orElse(true);
    private static final Parameter<Boolean> ANY_CASE = flag("case_insensitive", "For ASCII letters.");
    private static final Parameter<Boolean> GUID = flag("include_guid", "Change post GUIDs too (unwise).");
    private static final Parameter<Boolean> ALL_TABLES = flag("all_tables", "Ignore the prefix.");
    private static final Parameter<Boolean> ANY_ENGINE =
            flag("allow_non_transactional", "Change MyISAM/Aria too (no rollback).");

    @Inject
    private WordPress wordPress;

    @Override
    public String title() {
        return "WordPress";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                Tool.of(
                        "wp_site_info",
                        "WordPress site info",
                        "The WordPress installs in MySQL or MariaDB: prefix, URLs, version, plugins, multisite blogs.",
                        Hints.READS,
                        List.of(CONNECTION, SCHEMA),
                        call -> wordPress.siteInfo(
                                call.caller(),
                                call.get(CONNECTION),
                                call.get(SCHEMA).orElse(null))),
                Tool.of(
                        "wp_get_option",
                        "Get WordPress option",
                        "One option: value (serialized PHP as JSON, objects with __class) and raw (the stored text).",
                        Hints.READS,
                        List.of(CONNECTION, NAME, BLOG, PREFIX, SCHEMA),
                        call -> wordPress.option(call.caller(), call.get(CONNECTION), place(call))),
                Tool.of(
                        "wp_update_option",
                        "Update WordPress option",
                        "Replaces an existing option's value, serializing it as needed. Same rules as execute_sql.",
                        Hints.OVERWRITES,
                        List.of(CONNECTION, NAME, VALUE, RAW, FORCE, BLOG, PREFIX, SCHEMA, REASON),
                        this::updateOption),
                Tool.of(
                        "wp_search_replace",
                        "WordPress search and replace",
                        "Replaces text across an install (a domain move), safely in serialized PHP, JSON and URLs."
                                + " With dry_run false it always waits for approval, and backs up first.",
                        Hints.OVERWRITES,
                        List.of(
                                CONNECTION,
                                SEARCH,
                                REPLACE,
                                DRY_RUN,
                                ANY_CASE,
                                GUID,
                                ALL_TABLES,
                                ANY_ENGINE,
                                PREFIX,
                                SCHEMA,
                                REASON),
                        this::searchReplace));
    }

    private Answer updateOption(Call call) {
        NewValue value =
                new NewValue(call.get(VALUE).orElse(null), call.get(RAW).orElse(null), call.get(FORCE));
        return wordPress.updateOption(
                call.caller(),
                call.get(CONNECTION),
                place(call),
                value,
                call.get(REASON).orElse(null));
    }

    private Answer searchReplace(Call call) {
        Search search = new Search(
                call.get(SEARCH),
                call.get(REPLACE),
                call.get(SCHEMA).orElse(null),
                call.get(PREFIX).orElse(null),
                call.get(ANY_CASE),
                call.get(GUID),
                call.get(ALL_TABLES),
                call.get(ANY_ENGINE));
        return call.get(DRY_RUN)
                ? wordPress.dryRun(call.caller(), call.get(CONNECTION), search)
                : wordPress.replace(
                        call.caller(),
                        call.get(CONNECTION),
                        search,
                        call.get(REASON).orElse(null));
    }

    private static Parameter<Boolean> flag(String name, String description) {
        return Parameter.bool(name, description).orElse(false);
    }

    private static OptionPlace place(Call call) {
        return new OptionPlace(
                call.get(SCHEMA).orElse(null), call.get(PREFIX).orElse(null), call.get(BLOG), call.get(NAME));
    }
}
