package dev.sluice.change;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a change was asked to do.
 *
 * @param action the name of a {@link ChangeAction}
 * @param undoOf the change that it reverses, for a person
 * @param copies whether it restores that change's backup beside the tables instead
 */
record Request(String action, JsonNode arguments, @Nullable String undoOf, boolean copies) {}
