// What the Script tab offers to start from.

export const EXAMPLES = [
  {
    title: "Sand and water",
    text: `# Heaps of sand and water
for n in range(1, 8):
    material = "sand" if n % 2 else "water"
    world.paint(material, n * world.width / 8, 30, radius=14)

print("Grains of sand:", world.count("sand"))
`,
  },
  {
    title: "A volley of rockets",
    text: `colors = ["#ff5a4d", "#ffd84a", "#6fb7ff"]
for n in range(1, 10):
    x = n * world.width / 10
    world.launch(x, world.height * 0.6, height=60 + 10 * n,
                 pattern="random", color=colors[n % 3])
`,
  },
  {
    title: "Rain, with a gauge",
    text: `# Rain, with a gauge
import random

rain = world.slider("Drops a tick", 0, 20, value=4)
world.button("Hail", lambda: fall("ice", 60))

def fall(material, drops):
    for _ in range(drops):
        world.fill(material, random.randrange(world.width), 0, 1, 1)

@world.every_tick
def weather():
    fall("water", rain.value)
    if world.tick % 10 == 0:
        world.plot("Cells of water", world.count("water"))
`,
  },
  {
    title: "A picture from NumPy",
    text: `# A picture from NumPy
import numpy as np

y, x = np.mgrid[-60:60, -60:60]
radius, angle = np.hypot(x, y), np.arctan2(y, x)
arms = np.sin(3 * angle + radius / 5)
left = world.width // 2 - 60

world.stamp("sand", (radius < 60) & (arms > 0.3), left, 20)
world.stamp("water", (radius < 60) & (arms < -0.3), left, 20)
`,
  },
];
