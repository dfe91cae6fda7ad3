package dev.sluice.wordpress;

import static dev.sluice.tool.Tool.CONNECTION;

import dev.sluice.tool.Call;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;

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
                        call -> wordPress.option(call.caller(), call.get(CONNECTION), place(call))));
    }

    private static OptionPlace place(Call call) {
        return new OptionPlace(
                call.get(SCHEMA).orElse(null), call.get(PREFIX).orElse(null), call.get(BLOG), call.get(NAME));
    }
}
