/**
 * The MCP endpoint, for both generations of the protocol. It serves what the features declare and holds no rules of its own.
 */
@NullMarked
package dev.sluice.mcp;

import org.jspecify.annotations.NullMarked;
