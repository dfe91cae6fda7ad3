package dev.sluice.wordpress.search;

import dev.sluice.wordpress.site.Install;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a search is likely to miss or overdo, told from its arguments alone. */
final class Warnings {
    private static final Pattern ADDRESS = Pattern.compile("(?i)(?:https?:)?//([^/\\s]+).*");

    private Warnings() {}

    static List<String> of(Search search, Install install) {
        List<String> warnings = new ArrayList<>();
        Matcher from = ADDRESS.matcher(search.search());
        Matcher to = ADDRESS.matcher(search.replace());
        if (from.matches() && !(to.matches() && to.group(1).equalsIgnoreCase(from.group(1)))) {
            warnings.add(
                    "The search has a scheme, so bare domains remain: " + from.group(1) + " on its own is not replaced."
                            + (install.isMultisite()
                                    ? " This network keeps its domains bare in " + install.prefix() + "blogs and "
                                            + install.prefix() + "site, and will not load until they change too."
                                    : "")
                            + " Search for the domain alone to change those.");
        }
        if (install.isMultisite()) {
            warnings.add("If the network's domain changes, change DOMAIN_CURRENT_SITE in wp-config.php too.");
        }
        if (search.replace().contains(search.search()) && !search.replace().equals(search.search())) {
            warnings.add("The replacement contains the search text, so a value that already holds the replacement"
                    + " is changed too. Do not run this twice.");
        }
        if (search.caseInsensitive()) {
            warnings.add("ASCII letters match in any case, and each match takes the case of the replacement.");
        }
        if (search.includeGuid()) {
            warnings.add("Post GUIDs change too, so feed readers will show old posts as new.");
        }
        return warnings;
    }
}
