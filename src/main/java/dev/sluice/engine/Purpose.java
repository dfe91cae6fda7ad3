package dev.sluice.engine;

/** What a session is for. Each purpose has a pool of its own, so that none can starve another. */
public enum Purpose {
    READ(Engine.READ_SLOTS),
    /** Sluice's own reads of whole values, which no cap on an answer applies to. */
    UNCAPPED(Engine.READ_SLOTS),
    CATALOG(1),
    /** Reads for a change, which are not capped as a client's are. */
    PREVIEW(4),
    WRITE(4);

    private final int sessions;

    Purpose(int sessions) {
        this.sessions = sessions;
    }

    public int sessions() {
        return sessions;
    }
}
