package dev.sluice.wordpress;

import org.jspecify.annotations.Nullable;

/** Where an option is. A null schema or prefix stands for the only one. */
public record OptionPlace(@Nullable String schema, @Nullable String prefix, int blog, String name) {}
