import { button, studyWithPacket, test } from "./lab.js";

test("key press to next item, in a packet of 2,000 items of 1 KB", async ({ page }) => {
  const text = (index) => `Made-up answer ${index}. `.repeat(50);
  const rows = Array.from({ length: 1000 }, (_, index) => [`Question ${index}`, text(index), text(-index)]);
  await page.goto(studyWithPacket("metrics = [{ name = 'good', scorer = 'rating' }]", rows).address);
  await button(page, "Start").click();
  // From the key's own time stamp until the frame that shows the next item has been drawn.
  await page.evaluate(() => {
    const timed = (event, resolve) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp)));
    addEventListener("keydown", (event) =>
      Object.assign(window, { took: new Promise((resolve) => timed(event, resolve)) }),
    );
  });
  const times = [];
  for (let number = 1; number < 2000; number++) {
    await page.keyboard.press("1");
    times.push(await page.evaluate(() => window.took));
  }
  await page.getByText("2000 of 2000").waitFor();
  times.sort((a, b) => a - b);
  const [median, high, longest] = [999, 1979, 1998].map((rank) => times[rank].toFixed(0));
  console.log(`key press to next item: median ${median} ms, 99th percentile ${high} ms, longest ${longest} ms`);
});
