package dev.sluice.config;

/** Which tools an AI client is offered. The {@code query} tool has a switch of its own. */
public enum ToolSet {
    ALL,
    /** The data-product tools alone, with no resources or prompts. */
    DATA_PRODUCTS
}
