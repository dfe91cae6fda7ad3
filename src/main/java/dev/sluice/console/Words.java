package dev.sluice.console;

import dev.sluice.config.ByteSize;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Words constants and quantities for people. */
@Named
@ApplicationScoped
public class Words {
    public String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public String bytes(long bytes) {
        return ByteSize.format(bytes);
    }

    public String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    public String inUrl(String text) {
        return Pages.encoded(text);
    }

    /** As much of some text as fits under a line in a list. */
    public String start(String text) {
        return text.length() <= 140 ? text : text.substring(0, text.offsetByCodePoints(140, -1)) + "…";
    }
}
