package dev.sluice.config;

import java.util.List;

/**
 * What AI clients may see and call on one connection.
 *
 * @param hideSecrets also hides columns whose names mark them as passwords, keys or tokens
 * @param restrictToUserObjects refuses the system catalogs; any hidden column forces it on
 * @param allowedFunctions user functions, as {@code [schema.]name}, that an admin vouches for
 * @param schemas the schemas offered; when empty, all user schemas, or on MySQL the URL's database if it names one
 * @param followed columns that Sluice hid by name when it dropped, renamed or copied their table, which need not exist
 */
public record GuardSettings(
        List<HiddenRule> hidden,
        boolean hideSecrets,
        boolean restrictToUserObjects,
        List<String> allowedFunctions,
        List<ReviewedView> reviewedViews,
        List<String> schemas,
        List<HiddenRule> followed) {

    public static final GuardSettings DEFAULTS =
            new GuardSettings(List.of(), true, true, List.of(), List.of(), List.of());

    public GuardSettings(
            List<HiddenRule> hidden,
            boolean hideSecrets,
            boolean restrictToUserObjects,
            List<String> allowedFunctions,
            List<ReviewedView> reviewedViews,
            List<String> schemas) {
        this(hidden, hideSecrets, restrictToUserObjects, allowedFunctions, reviewedViews, schemas, List.of());
    }

    public GuardSettings following(List<HiddenRule> columns) {
        return new GuardSettings(
                hidden,
                hideSecrets,
                restrictToUserObjects,
                allowedFunctions,
                reviewedViews,
                schemas,
                List.copyOf(columns));
    }

    /** A view, as {@code [schema.]name}, that reaches a hidden column and that an admin accepted in this one form. */
    public record ReviewedView(String view, String definitionHash) {}
}
