import { signal } from "@preact/signals";
import { isolated } from "../i18n";
import { Dialog } from "../theme";
import { t } from "./strings";

/** A password that was just made. It is shown once, and stored nowhere in this page. */
export const newLogin = signal<{ username: string; password: string } | null>(null);

export function NewPassword() {
  const login = newLogin.value;
  if (!login) return null;
  const close = () => (newLogin.value = null);
  return (
    <Dialog title={t.newPassword(isolated(login.username))} onClose={close}>
      <code class="new-password">{login.password}</code>
      <p>{t.aboutNewPassword}</p>
      <button class="accent" onClick={close}>
        {t.done}
      </button>
    </Dialog>
  );
}
