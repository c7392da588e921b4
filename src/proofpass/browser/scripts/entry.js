// Whether a person's keys still go to this field, and what it holds. Unlike a reading, this gives a password as it is.
(key) => {
  const field = proofpass.elementOf(key);
  if (!field?.isConnected) return {};
  return { has_focus: field.matches(':focus-within'), value: field.localName === 'input' ? field.value : proofpass.heldBy(key) };
}
