package dev.sluice.engine;

/** One column of a result, under the engine's names for it and for its type. */
public record ResultColumn(String name, String typeName, ValueType type) {}
