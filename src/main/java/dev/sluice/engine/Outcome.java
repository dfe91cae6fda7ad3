package dev.sluice.engine;

/** What the database shows of a change whose node never reported. */
public record Outcome(State state, long rows) {
    public enum State {
        COMMITTED,
        NOT_COMMITTED,
        /** Its session is still there, and may yet commit. */
        RUNNING,
        UNKNOWN
    }

    public static Outcome of(State state) {
        return new Outcome(state, 0);
    }
}
