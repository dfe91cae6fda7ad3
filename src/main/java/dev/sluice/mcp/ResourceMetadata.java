package dev.sluice.mcp;

import dev.sluice.access.openid.OpenId;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.tool.Json;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells OAuth clients who issues tokens for {@code /mcp}, as RFC 9728 prescribes. */
@WebServlet({ResourceMetadata.PATH, ResourceMetadata.ROOT})
public class ResourceMetadata extends HttpServlet {
    static final String ROOT = "/.well-known/oauth-protected-resource";
    static final String PATH = ROOT + "/mcp";

    private static final long serialVersionUID = 1L;

    record Document(
            String resource,
            List<String> authorizationServers,
            @Nullable List<String> scopesSupported,
            List<String> bearerMethodsSupported,
            String resourceName) {}

    @Inject
    private transient OpenId openId;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        OpenIdSettings settings = openId.settings().orElse(null);
        if (settings == null) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        Document document = new Document(
                openId.resource(),
                List.of(settings.issuer()),
                settings.mcpScope() == null ? null : List.of(settings.mcpScope()),
                List.of("header"),
                "Sluice");
        response.setContentType(Listings.JSON);
        response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(document));
    }
}
