package dev.sluice.config;

/** A setting that stops the start. The message is for the operator, and holds no secret. */
public final class ConfigurationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ConfigurationException(String message) {
        super(message);
    }

    public ConfigurationException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }
}
