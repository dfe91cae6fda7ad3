package dev.sluice;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds the package order that docs/architecture.md describes. */
public class ArchitectureTest {
    public static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sluice");

    /** From the top down. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("mcp", "console", "api", "startup"),
            List.of("product", "explore", "wordpress"),
            List.of("change", "admin"),
            List.of("backup"),
            List.of("access", "notify"),
            List.of("connection"),
            List.of("audit"),
            List.of("engine"),
            List.of("guard"),
            List.of("catalog", "store", "outbound"),
            List.of("config"),
            List.of("tool"));

    @Test
    void everyPackageHasALayer() {
        classes().should().resideInAnyPackage(packagesOf(LAYERS)).check(PRODUCT);
    }

    @Test
    void importsPointDownwards() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(LAYERS.subList(layer, LAYERS.size())))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packagesOf(LAYERS.subList(0, layer)))
                    .check(PRODUCT);
        }
        slices().matching("dev.sluice.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theGuardAndTheEnginesRunWithoutAServer() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.sluice.guard..", "dev.sluice.catalog..", "dev.sluice.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta..", "dev.sluice.store..")
                .allowEmptyShould(true)
                .check(PRODUCT);
    }

    @Test
    void requestHandlersRunNoSql() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.sluice.mcp..", "dev.sluice.console..", "dev.sluice.api..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "jakarta.persistence..")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }

    private static String[] packagesOf(List<List<String>> layers) {
        return layers.stream()
                .flatMap(List::stream)
                .map(name -> "dev.sluice." + name + "..")
                .toArray(String[]::new);
    }
}
