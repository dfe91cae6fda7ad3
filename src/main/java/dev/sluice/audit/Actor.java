package dev.sluice.audit;

/** Who did something, by the name they had at the time. */
public record Actor(String kind, String name) {
    /** Sluice itself: expiry, and applying what was approved. */
    public static final Actor SYSTEM = new Actor("system", "sluice");

    public static Actor client(String name) {
        return new Actor("client", name);
    }

    public static Actor user(String name) {
        return new Actor("user", name);
    }
}
