package dev.sluice.testing;

import dev.sluice.config.EngineKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a parameterized test on each engine that {@link TestDatabase} can start: all but BigQuery. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@EnumSource(value = EngineKind.class, mode = EnumSource.Mode.EXCLUDE, names = "BIGQUERY")
public @interface JdbcEngines {}
