package dev.sluice.access.openid;

import dev.sluice.config.OpenIdSettings.ClaimNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whom the provider vouches for.
 *
 * @param subject theirs alone, and for good
 * @param name only for showing: people can often choose it
 */
public record Identity(String subject, String name, Set<String> groups) {
    private static final int LONGEST_SUBJECT = 255;
    private static final int LONGEST_NAME = 80;

    /** Empty if the claims hold no usable subject. */
    static Optional<Identity> of(Map<String, Object> claims, ClaimNames names) {
        return text(claims, names.subject())
                .filter(subject ->
                        subject.length() <= LONGEST_SUBJECT && subject.chars().noneMatch(Character::isISOControl))
                .map(subject -> new Identity(
                        subject,
                        shown(text(claims, names.name(), "email").orElse(subject)),
                        texts(claims, names.groups()).collect(Collectors.toUnmodifiableSet())));
    }

    /** The first of some claims that is present. */
    static Optional<String> text(Map<String, Object> claims, String... names) {
        return Stream.of(names)
                .flatMap(name -> texts(claims, name))
                .filter(text -> !text.isBlank())
                .findFirst();
    }

    /** Providers send a list of one as a list or as plain text. */
    static Stream<String> texts(Map<String, Object> claims, String name) {
        Object value = claim(claims, name);
        Stream<?> values = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
        return values.filter(String.class::isInstance).map(String.class::cast);
    }

    /** A claim's own name may hold dots, as a URL does. */
    private static @Nullable Object claim(Map<?, ?> claims, String name) {
        int dot = name.indexOf('.');
        if (claims.containsKey(name) || dot < 0) {
            return claims.get(name);
        }
        return claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner
                ? claim(inner, name.substring(dot + 1))
                : null;
    }

    private static String shown(String name) {
        return name.strip()
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", "?")
                .codePoints()
                .limit(LONGEST_NAME)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
