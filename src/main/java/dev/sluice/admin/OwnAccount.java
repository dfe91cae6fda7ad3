package dev.sluice.admin;

import dev.sluice.access.Passwords;
import dev.sluice.access.People;
import dev.sluice.access.Person;
import dev.sluice.access.UserAccount;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** What anyone may do to their own account. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class OwnAccount {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private People people;

    @Inject
    private Steps steps;

    public boolean isFromFile(Person self) {
        return Entries.find(store, UserAccount.class, self.id()).isFromFile();
    }

    /** The present password is checked as at sign-in, so guessing it here is slowed alike. */
    public void changePassword(Person self, String present, String next, String address) {
        String accepted = Passwords.acceptable(next);
        if (people.signIn(self.name(), present, address).isEmpty()) {
            throw ToolFailure.refused("The present password is wrong.");
        }
        steps.commit(self, locked -> {
            Entries.editable(locked, UserAccount.class, self.id()).usePassword(accepted);
            return Step.of("set_password", self.name());
        });
    }
}
