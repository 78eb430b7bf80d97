import "./name.css";

const SHORT = 12; // in Latin letters, of which a Chinese character is two

/** A player's name. A long one is set smaller and takes a second line before any of it is cut. */
export function Name({ name }: { name: string }) {
  const long = name.replace(/[^ -\u04ff]/gu, "..").length > SHORT;
  return (
    <bdi class="name" title={name} data-long={long || undefined}>
      {name}
    </bdi>
  );
}
