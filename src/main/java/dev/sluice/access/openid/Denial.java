package dev.sluice.access.openid;

/** Why an access token does not let its bearer in. The message is Sluice's own text, fit for a header. */
public final class Denial extends Exception {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** A new token may work. */
        INVALID_TOKEN,
        /** A token with the required scope may work. */
        INSUFFICIENT_SCOPE,
        /** The token is good, but no client admits it. */
        NO_CLIENT,
        /** The token cannot be checked now. */
        PROVIDER_DOWN
    }

    private final Kind kind;
    private final String message;

    Denial(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.message = message;
    }

    static Denial invalid(String message) {
        return new Denial(Kind.INVALID_TOKEN, message);
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
