package dev.sluice.api;

import dev.sluice.tool.ToolFailure;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Turns every failure into a status and one sentence. */
@Provider
public class FailureMapper implements ExceptionMapper<RuntimeException> {
    private static final Logger LOG = Logger.getLogger(FailureMapper.class.getName());

    @Override
    public Response toResponse(RuntimeException thrown) {
        if (thrown instanceof ToolFailure failure) {
            return Api.error(status(failure.code()), failure.getMessage());
        }
        if (thrown instanceof WebApplicationException routing) {
            Status status = routing.getResponse().getStatusInfo().toEnum();
            return Api.error(status, status.getReasonPhrase());
        }
        LOG.log(Level.SEVERE, "An API request failed", thrown);
        return Api.error(Status.INTERNAL_SERVER_ERROR, "Sluice met an internal error. Its log has the cause.");
    }

    private static Status status(ToolFailure.Code code) {
        return switch (code) {
            case INVALID -> Status.BAD_REQUEST;
            case NOT_FOUND -> Status.NOT_FOUND;
            case REFUSED -> Status.FORBIDDEN;
            case CONFLICT -> Status.CONFLICT;
            case ENGINE -> Status.BAD_GATEWAY;
            case TIMEOUT -> Status.GATEWAY_TIMEOUT;
            case BUSY, UNAVAILABLE -> Status.SERVICE_UNAVAILABLE;
        };
    }
}
