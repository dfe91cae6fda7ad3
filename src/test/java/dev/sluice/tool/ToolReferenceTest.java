package dev.sluice.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.sluice.ArchitectureTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Writes docs/tools.md from the declarations, and fails when the page that is checked in differs. */
class ToolReferenceTest {
    private static final Path PAGE = Path.of("docs/tools.md");
    private static final String UPDATE = "mvn test -Dtest=ToolReferenceTest -Ddocs.update";

    private final StringBuilder page = new StringBuilder();

    @Test
    void thePageMatchesTheDeclarations() throws Exception {
        write(features());
        if (System.getProperty("docs.update") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(PAGE).as("Update it with: " + UPDATE).hasContent(page.toString());
    }

    @Test
    void noTwoToolsShareAName() throws Exception {
        assertThat(features().stream()
                        .flatMap(feature -> feature.tools().stream())
                        .map(Tool::name))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    private static List<Feature> features() throws ReflectiveOperationException {
        List<Feature> features = new ArrayList<>();
        for (JavaClass type : ArchitectureTest.PRODUCT.get(Feature.class).getAllSubclasses()) {
            features.add((Feature) type.reflect().getConstructor().newInstance());
        }
        features.sort(Feature.ORDER);
        return features;
    }

    private void write(List<Feature> features) {
        page.append("""
                # Tools

                What Sluice offers an AI client. `%s` writes this page from the
                declarations in the code.

                An answer is compact JSON in a text block. A failure has `isError: true` and a sentence that says what to do
                next. Arrays, objects, numbers and booleans may also be sent as JSON text, and `null` counts as left out.
                """.formatted(UPDATE));
        for (Feature feature : features) {
            page.append("\n## ").append(feature.title()).append('\n');
            feature.tools().forEach(tool -> entry("`" + tool.name() + "`", tool.description(), tool.parameters()));
            feature.resources()
                    .forEach(each -> entry("Resource `" + each.uriTemplate() + "`", each.description(), List.of()));
            feature.prompts()
                    .forEach(each -> entry("Prompt `" + each.name() + "`", each.description(), each.parameters()));
        }
    }

    private void entry(String heading, String description, List<Parameter<?>> parameters) {
        page.append("\n### %s\n\n%s\n".formatted(heading, description));
        if (!parameters.isEmpty()) {
            page.append("\n| Argument | Type | Required | Meaning |\n|---|---|---|---|\n");
        }
        for (Parameter<?> parameter : parameters) {
            page.append("| `%s` | %s | %s | %s |\n"
                    .formatted(
                            parameter.name(),
                            parameter.typeLabel(),
                            parameter.isRequired() ? "yes" : "no",
                            parameter.description().replace("|", "\\|")));
        }
    }
}
