package dev.sluice.wordpress;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Tells a reviewer which parts of an option change, since nobody can see that in two long serialized strings. */
final class Differences {
    private static final int MOST_LISTED = 30;
    private static final int LONGEST_VALUE = 300;

    private final List<String> listed = new ArrayList<>();
    private int count;

    private Differences() {}

    static List<String> between(JsonNode before, JsonNode after) {
        Differences differences = new Differences();
        differences.compare("value", before, after);
        if (differences.count > MOST_LISTED) {
            differences.listed.add("There are " + (differences.count - MOST_LISTED) + " more differences.");
        }
        return differences.listed;
    }

    private void compare(String path, JsonNode before, JsonNode after) {
        if (before.isObject() && after.isObject()) {
            Set<String> names = new LinkedHashSet<>(before.propertyNames());
            names.addAll(after.propertyNames());
            names.forEach(name -> compare(path + "." + name, before.path(name), after.path(name)));
        } else if (before.isArray() && after.isArray()) {
            for (int index = 0; index < Math.max(before.size(), after.size()); index++) {
                compare(path + "[" + index + "]", before.path(index), after.path(index));
            }
        } else if (!before.equals(after) && count++ < MOST_LISTED) {
            listed.add(cut(path) + ": " + shown(before) + " → " + shown(after));
        }
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "(absent)" : cut(value.toString());
    }

    private static String cut(String text) {
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "…" : text;
    }
}
