package dev.sluice.mcp;

import static jakarta.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static jakarta.servlet.http.HttpServletResponse.SC_SERVICE_UNAVAILABLE;
import static jakarta.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;

import dev.sluice.access.PublicAddress;
import dev.sluice.access.openid.Denial;
import dev.sluice.access.openid.OpenId;
import dev.sluice.tool.Caller;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;

/** Finds a request's caller, or answers it with a challenge from which an OAuth client can find its way. */
@Dependent
class Gate {
    @Inject
    private OpenId openId;

    @Inject
    private PublicAddress address;

    /** Empty if the request has been answered. */
    Optional<Caller> admit(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            Optional<Caller> caller = openId.authenticate(request.getHeader("Authorization"));
            if (caller.isEmpty()) {
                response.setHeader("WWW-Authenticate", challenge());
                McpServlet.refuse(response, SC_UNAUTHORIZED, "Send a client token as 'Authorization: Bearer <token>'.");
            }
            return caller;
        } catch (Denial denial) {
            int status = switch (denial.kind()) {
                case INVALID_TOKEN -> challenged(response, "invalid_token", denial, SC_UNAUTHORIZED);
                case INSUFFICIENT_SCOPE -> challenged(response, "insufficient_scope", denial, SC_FORBIDDEN);
                // A challenge would send the person round the provider again, for the same token.
                case NO_CLIENT -> SC_FORBIDDEN;
                case PROVIDER_DOWN -> SC_SERVICE_UNAVAILABLE;
            };
            McpServlet.refuse(response, status, denial.getMessage());
            return Optional.empty();
        }
    }

    private int challenged(HttpServletResponse response, String error, Denial denial, int status) {
        response.setHeader(
                "WWW-Authenticate",
                challenge() + parameter("error", error) + parameter("error_description", denial.getMessage()));
        return status;
    }

    private String challenge() {
        return "Bearer realm=\"sluice\""
                + openId.settings()
                        .map(settings -> parameter("resource_metadata", address.base() + ResourceMetadata.PATH)
                                + (settings.mcpScope() == null ? "" : parameter("scope", settings.mcpScope())))
                        .orElse("");
    }

    private static String parameter(String name, String value) {
        return ", " + name + "=\"" + value + "\"";
    }
}
