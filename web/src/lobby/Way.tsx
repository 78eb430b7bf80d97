import { Icon, type IconName } from "../theme";

/** One line of the lobby that leads to a page. */
export function Way({ to, icon, name, note }: { to: string; icon: IconName; name: string; note?: string }) {
  return (
    <a class="way" href={`#/${to}`}>
      <Icon name={icon} />
      {name}
      <small class="grow clip">
        <bdi>{note}</bdi>
      </small>
      <Icon name="next" />
    </a>
  );
}
