package dev.sluice.change;

import dev.sluice.config.EngineKind;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test on each engine that has a real server here. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(
        value = EngineKind.class,
        names = {"POSTGRESQL", "MYSQL", "SQLITE"})
@interface OnEachEngine {}
