package dev.sluice.wordpress.search;

/** Hears how far a run is, between two statements. It stops the run by throwing. */
@FunctionalInterface
public interface Progress {
    void report(String text);
}
