package dev.sluice.console;

import dev.sluice.guard.Dialect;
import jakarta.faces.component.FacesComponent;
import jakarta.faces.component.UIComponentBase;
import jakarta.faces.context.FacesContext;
import jakarta.faces.context.ResponseWriter;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code <s:text value="…" dialect="…"/>}: text that a client or a database chose, drawn so that it cannot look like
 * other text. With a dialect, it is highlighted as SQL. With an {@code element}, it stands in one, unless it is empty.
 */
@FacesComponent("sluice.text")
public class VisibleText extends UIComponentBase {
    @Override
    public String getFamily() {
        return "sluice";
    }

    @Override
    public void encodeEnd(FacesContext faces) throws IOException {
        if (!isRendered()) {
            return;
        }
        String text = Objects.toString(getAttributes().get("value"), "");
        ResponseWriter page = faces.getResponseWriter();
        String element = text.isEmpty() ? null : (String) getAttributes().get("element");
        if (element != null) {
            page.startElement(element, null);
        }
        for (Spans.Span span : Spans.of(text, (Dialect) getAttributes().get("dialect"))) {
            switch (span.style()) {
                case PLAIN -> page.writeText(span.text(), null);
                case INVISIBLE -> write(page, "mark", span, "An invisible character");
                case REVERSED -> write(page, "bdi", span, "Right-to-left text");
                case KEYWORD, STRING, NUMBER, COMMENT -> write(page, "span", span, null);
            }
        }
        if (element != null) {
            page.endElement(element);
        }
    }

    private static void write(ResponseWriter page, String element, Spans.Span span, @Nullable String title)
            throws IOException {
        page.startElement(element, null);
        page.writeAttribute("class", span.style().name().toLowerCase(Locale.ROOT), null);
        if (title != null) {
            page.writeAttribute("title", title, null);
        }
        page.writeText(span.text(), null);
        page.endElement(element);
    }
}
