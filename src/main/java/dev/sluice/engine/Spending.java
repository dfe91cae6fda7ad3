package dev.sluice.engine;

/** The bytes that one tool call has been billed, so that all its reads together keep within one cost limit. */
public final class Spending {
    private long bytes;
    private int denials;

    public long bytes() {
        return bytes;
    }

    public void add(long billed) {
        bytes += billed;
    }

    /** How many reads were refused for their cost. */
    public int denials() {
        return denials;
    }

    public void deny() {
        denials++;
    }
}
