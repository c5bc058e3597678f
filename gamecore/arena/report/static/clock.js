/** Seconds as a game clock shows them, with tenths once they matter. */
function clockText(seconds) {
  if (seconds < 20) return Math.max(seconds, 0).toFixed(1);
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
