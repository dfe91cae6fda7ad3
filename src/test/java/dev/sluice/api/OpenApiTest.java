package dev.sluice.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.ArchitectureTest;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    @Test
    void theFileHasEveryRouteAndQueryParameterOfTheCodeAndNoOther() {
        List<String> served = ArchitectureTest.PRODUCT.stream()
                .filter(type -> type.isAnnotatedWith(Path.class))
                .flatMap(type -> Stream.of(type.reflect().getDeclaredMethods()))
                .flatMap(OpenApiTest::routes)
                .toList();

        assertThat(ApiDescription.routes())
                .extracting(route -> route + " " + route.queryParameters())
                .containsExactlyInAnyOrderElementsOf(served);
    }

    private static Stream<String> routes(Method method) {
        Path own = method.getAnnotation(Path.class);
        String path = "/" + method.getDeclaringClass().getAnnotation(Path.class).value()
                + (own == null ? "" : "/" + own.value());
        List<String> parameters = Stream.of(method.getParameters())
                .map(parameter -> parameter.getAnnotation(QueryParam.class))
                .filter(Objects::nonNull)
                .map(QueryParam::value)
                .sorted()
                .toList();
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(verb -> verb.value() + " " + path + " " + parameters);
    }
}
