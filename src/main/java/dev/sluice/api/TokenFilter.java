package dev.sluice.api;

import dev.sluice.access.People;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.Provider;

/** Requires a user's token on every path but {@code health}, so that a new route is closed from the start. */
@Provider
@PreMatching
@ApplicationScoped
public class TokenFilter implements ContainerRequestFilter {
    @Inject
    private People people;

    @Inject
    private ApiUser user;

    @Override
    public void filter(ContainerRequestContext request) {
        if (request.getUriInfo().getPath().matches("/?health")) {
            return;
        }
        people.authenticate(request.getHeaderString(HttpHeaders.AUTHORIZATION))
                .ifPresentOrElse(user::signIn, () -> request.abortWith(challenge()));
    }

    private static Response challenge() {
        String message = "Send a user's token as 'Authorization: Bearer <token>'. A client token does not work here.";
        return Response.fromResponse(Api.error(Response.Status.UNAUTHORIZED, message))
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"sluice\"")
                .build();
    }
}
