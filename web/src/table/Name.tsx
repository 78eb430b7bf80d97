const SHORT = 12; // in Latin letters, of which a Chinese character is two

/** A player's name in a tight place, where a long one is set smaller. */
export function Name({ name }: { name: string }) {
  const long = name.replace(/[^ -\u04ff]/gu, "..").length > SHORT;
  return (
    <bdi class="clip" title={name} data-long={long || undefined}>
      {name}
    </bdi>
  );
}
