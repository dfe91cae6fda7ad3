package dev.sluice.bench;

import dev.sluice.bench.Load.Round;
import dev.sluice.config.EngineKind;
import dev.sluice.testing.IdentityProvider;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A read by key on one Sluice, with a client token and with an OAuth access token in turns. */
final class TokenCost {
    private TokenCost() {}

    static void run(Path directory) throws IOException {
        TestDatabase database = TestDatabase.create(EngineKind.POSTGRESQL).run(ReadWorkloads.TABLE);
        try (IdentityProvider provider = new IdentityProvider();
                Contender server = Contender.sluice(
                        directory,
                        database.urlText(),
                        ", oauth: {groups: [staff]}",
                        "openid: {issuer: \"" + provider.issuer() + "\", audience: bench}")) {
            String access = provider.sign(provider.claims("ada", "bench")
                    .claim("exp", Instant.now().plusSeconds(3600).getEpochSecond()));
            Workload read = ReadWorkloads.ALL.get(0);
            Load fixed = new Load(server, read);
            Load oauth = new Load(server, read, access);
            fixed.awaitServer();
            fixed.run(SideBySide.WARM_SECONDS / 2);
            oauth.run(SideBySide.WARM_SECONDS / 2);
            List<Round> fixedRounds = new ArrayList<>();
            List<Round> oauthRounds = new ArrayList<>();
            for (int round = 0; round < SideBySide.ROUNDS; round++) {
                fixedRounds.add(fixed.run(SideBySide.ROUND_SECONDS));
                oauthRounds.add(oauth.run(SideBySide.ROUND_SECONDS));
            }
            System.out.println("| Token | Calls/s | CPU µs/call |");
            System.out.println("|---|--:|--:|");
            print("Client token", fixedRounds);
            print("OAuth access token of " + access.length() + " characters", oauthRounds);
        }
    }

    private static void print(String token, List<Round> rounds) {
        System.out.printf(
                "| %s | %.0f | %.0f |%n",
                token, SideBySide.median(rounds, Round::callsPerSecond), SideBySide.median(rounds, Round::cpuMicros));
    }
}
