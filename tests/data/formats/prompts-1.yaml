format: 1
chat:
  system: |
    Play boldly.
    Your goal: {goal}
  examples:
    - user: A cave. A ladder leads up.
      assistant: climb ladder
  user: "Game: {text}"
  max_tokens: 30
  temperature: 0.5
  stop: ["Game:"]
