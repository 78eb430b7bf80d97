const INK = "#2a2320";
const SKINS = ["#f7d5b0", "#efc398", "#dfab7c", "#b98258"];
const HAIR = [
  "M17 32C13 10 51 10 47 32C44 27 42 25 41 22C35 26 24 26 20 26z",
  "M16 42C8 8 56 8 48 42C46 32 42 29 38 22C33 28 22 27 18 33z",
  "M17 32C14 11 50 11 47 32C41 29 34 26 32 22C30 26 23 29 17 32M26 13a6 6 0 1 1 12 0a6 6 0 1 1-12 0",
  "M17 31C14 11 50 11 47 31L44 26H20zM11 18a6 6 0 1 1 12 0a6 6 0 1 1-12 0M41 18a6 6 0 1 1 12 0a6 6 0 1 1-12 0",
];

const EYES = <path d="M26 34v1.5M38 34v1.5" stroke-width="3" />;
const SMILE = "M28.5 42q3.5 3.5 7 0";
const GLASSES = "M21.5 35a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0m9 0h3a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0";

/** A chosen face is one of these with one of the hair styles. Each shows under a hat. */
const LOOKS = [
  { hair: INK, lines: SMILE, eyes: EYES },
  { hair: INK, lines: SMILE + GLASSES, eyes: EYES },
  {
    hair: "#7a4326",
    lines: "M23.5 36q2.5-4 5 0m7 0q2.5-4 5 0",
    eyes: <path d="M27 41h10c0 7-10 7-10 0" fill="#b52a25" />,
  },
  { hair: INK, lines: "M30 44q4 1 6.5-2", eyes: <path d="M21 33h22c0 7-10 7-10 1h-2c0 6-10 6-10-1" fill={INK} /> },
  { hair: "#c2641f", lines: `${SMILE}M35.5 35.5q2.5-3 5 0`, eyes: <path d="M26 34v1.5" stroke-width="3" /> },
  {
    hair: "#f0f0ec",
    lines: `${SMILE}M23.5 35q2.5 2 5 0m7 0q2.5 2 5 0`,
    eyes: <path d="M23 31.5h5m8 0h5" stroke="#fff" />,
  },
];
export const FACES = LOOKS.length * HAIR.length;

const HATS = {
  landlord: (
    <>
      <path d="M16 25C16 5 48 5 48 25z" fill="#b52a25" />
      <path d="M32 10C26 13 24 19 24 25M32 10C38 13 40 19 40 25" fill="none" stroke="#7d1715" />
      <rect x="14.5" y="21" width="35" height="6.5" rx="3" fill="#f6c453" />
      <circle cx="32" cy="8.5" r="3.2" fill="#f6c453" />
      <rect x="29" y="21.5" width="6" height="5.5" rx="2" fill="#16876a" />
    </>
  ),
  peasant: (
    <>
      <path d="M32 6L58 25C44 30 20 30 6 25z" fill="#e6c277" />
      <path d="M32 6L19 28M32 6V29M32 6L45 28M6 25C20 30 44 30 58 25" fill="none" stroke="#a67c2e" />
    </>
  ),
};

interface Props {
  player: { id: string; bot: boolean; program?: boolean; face?: number };
  role?: keyof typeof HATS | null;
}

/** The chosen face, or one that follows from the id, in the landlord's cap or a peasant's hat. Size: `--avatar`. */
export function Avatar({ player, role }: Props) {
  let hash = 7;
  for (const letter of player.id) hash = (hash * 31 + letter.charCodeAt(0)) % 1000003;
  const { face } = player;
  const row = Math.floor((face ?? 0) / HAIR.length);
  const look = LOOKS[row];
  const hue = String((face === undefined ? hash * 47 : face * 105) % 360);
  return (
    <svg class="avatar" viewBox="0 0 64 64" aria-hidden="true">
      <path d="M0 0h64v64H0z" fill={`hsl(${hue} 48% 80%)`} />
      <path d="M8 66C8 43 56 43 56 66z" fill={`hsl(${hue} 42% 36%)`} />
      <path d="M25 49L34 58M39 49L27 64" stroke="#fff8" stroke-width="2" />
      {player.bot || player.program ? (
        <>
          <path d="M32 10v9M13 31v7M51 31v7" stroke="#66788a" stroke-width="3.5" stroke-linecap="round" />
          <rect x="15" y="18" width="34" height="32" rx="11" fill={player.program ? "#ffb347" : "#f1f5f8"} />
          <rect x="19" y="28" width="26" height="16" rx="7" fill="#22303c" />
          <path d="M26.5 34v3.5M37.5 34v3.5" stroke="#7ff0d0" stroke-width="4" stroke-linecap="round" />
        </>
      ) : (
        <>
          <ellipse
            cx="32"
            cy="34"
            rx="15"
            ry="16"
            fill={SKINS[face === undefined ? hash % 3 : (face + row) % SKINS.length]}
          />
          <path d="M22.5 40h1M40.5 40h1" stroke="#e9806c88" stroke-width="5" stroke-linecap="round" />
          <g fill="none" stroke={INK} stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round">
            {look?.eyes}
            <path d={look?.lines} />
          </g>
          {!role && <path d={HAIR[(face ?? hash) % HAIR.length]} fill={look?.hair} />}
        </>
      )}
      {role && HATS[role]}
    </svg>
  );
}
