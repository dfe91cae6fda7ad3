package dev.sluice.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ConnectionSettings;
import org.junit.jupiter.api.Test;

class ConnectionDraftTest {
    private static final ConnectionSettings STORED =
            draft("postgresql://app:hunter2@db/shop?sslpassword=hunter3", "").over(null);

    @Test
    void emptyFieldsKeepTheUrlAndThePassword() {
        assertThat(draft(" ", "").over(STORED)).isEqualTo(STORED);
        assertThat(draft("", "new").over(STORED).url().password()).isEqualTo("new");
    }

    @Test
    void aNewUrlDoesNotGetTheStoredPassword() {
        assertThat(draft("postgresql://app@elsewhere/shop", "")
                        .over(STORED)
                        .url()
                        .password())
                .isNull();
    }

    @Test
    void theAddressThatIsShownHoldsNoSecret() {
        assertThat(ConnectionEntry.addressOf(STORED.url())).isEqualTo("postgresql://app@db:5432/shop?sslpassword=…");
    }

    private static ConnectionDraft draft(String url, String password) {
        return new ConnectionDraft("shop", url, password, AiLevel.ASK, true, true, "", "", false, "");
    }
}
