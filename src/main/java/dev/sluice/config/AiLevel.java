package dev.sluice.config;

import java.util.Locale;

/** What AI clients may do on a connection, from least to most. */
public enum AiLevel {
    OFF,
    READ_ONLY,
    ASK,
    FULL;

    /** The spelling in the YAML file and in answers. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
