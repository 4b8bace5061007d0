-- Saves a strip of every phase of an oscillator or a spaceship.
local g = golly()

if g.empty() then g.exit("There is no pattern.") end
local identity = zivot.identify()
if not identity.period then g.exit("This pattern does not repeat.") end
local path = g.savedialog("Save the phases", "SVG or PNG|*.svg;*.png", "", "phases.svg")
if path == "" then g.exit() end
zivot.picture(path, {strip = true, period = true, show_generation = true, caption = identity.summary, theme = "paper"})
g.show("Saved the phases.")
