"""The shapes of sentence that a description is made from.

`{who}` is such as "a dwarf woman", and `{seen}` is a list of phrases. A phrase may be a plural, a
smell or a sound, and he may have no legs or hands, so no verb agrees with it or has him walk.
"""

OPENINGS = (
    "You see {who} with {seen}.",
    "Before you is {who} with {seen}.",
    "It is {who}, with {seen}.",
    "{Who} with {seen} turns your way.",
    "{Who} waits ahead, with {seen}.",
    "{Who} with {seen} bars the road.",
    "Into view comes {who} with {seen}.",
    "Out of the gloom looms {who} with {seen}.",
    "There is no missing {who} with {seen}.",
    "Something with {seen} draws near, and proves to be {who}.",
    "First you make out {seen}, and only then {who}.",
    "{Seen}: so much is plain at once about {who} up ahead.",
    "Chaos has marked this one, {who}, with {seen}.",
    "The stranger is {who}, and has {seen}.",
    "You are not ready for {who} with {seen}.",
    "Here at last is {who} with {seen}.",
    "Facing you is {who}, marked out by {seen}.",
    "Talk dies away for {who} with {seen}.",
    "{Who} has noticed you, one with {seen}.",
    "Nobody could forget {who} with {seen}.",
)
PLAIN_OPENINGS = (
    "You see {who}.",
    "Before you is {who}.",
    "{Who} turns your way.",
    "{Who} waits ahead.",
    "{Who} bars the road.",
    "Into view comes {who}.",
    "Facing you is {who}.",
    "{Who} has noticed you.",
    "Here at last is {who}.",
    "Out of the gloom looms {who}.",
)
"""For one with nothing strange about his body."""
OPENINGS_FOR_SEVERAL = (
    "You see {who}, each with {seen}.",
    "Before you are {who}, all with {seen}.",
    "{Who} bar the road, each with {seen}.",
    "Into view come {who}, every one with {seen}.",
)
FURTHER_FEATURES = (
    "Then you notice {seen}.",
    "{He} also has {seen}.",
    "A second look finds {seen}.",
    "Closer to, {he} has {seen}.",
    "Add to that {seen}.",
    "Nor can you ignore {seen}.",
    "Next you take in {seen}.",
    "As if that were not enough, {he} has {seen}.",
    "Chaos has also left {him} {seen}.",
    "Only later do you register {seen}.",
    "The gods have added {seen}.",
    "Still more: {seen}.",
    "{He} makes no secret of {seen}.",
    "A moment longer reveals {seen}.",
    "On top of it all, {seen}.",
    "You become aware, too, of {seen}.",
    "The rest is no better: {seen}.",
    "Besides that, {he} has {seen}.",
    "It takes a while to get past {seen}.",
    "And you will remember {seen}.",
)
GEAR = (
    "{He} bears {seen}.",
    "For war {he} has {seen}.",
    "{His} gear: {seen}.",
    "{He} comes equipped with {seen}.",
    "Against you {he} brings {seen}.",
    "{He} trusts to {seen}.",
    "You count {seen}.",
    "{He} is ready, with {seen}.",
    "About {him} you spot {seen}.",
    "To fight with, {he} has {seen}.",
    "{He} goes nowhere without {seen}.",
    "Last, you mark {seen}.",
    "{He} has brought {seen}.",
    "The light catches {seen}.",
    "{He} is fitted out with {seen}.",
    "A soldier would note {seen}.",
    "{He} makes a show of {seen}.",
    "Mind, too, {seen}.",
    "{He} owns {seen}.",
    "Battle will find {him} with {seen}.",
)
FAMILIARS = (
    "{He} is attended by {seen}.",
    "Close beside {him} you glimpse {seen}.",
    "For company {he} keeps {seen}.",
    "{He} is shadowed by {seen}.",
)
BEARINGS = (
    *("grim", "watchful", "brooding", "restless", "proud", "sullen", "wary", "haughty"),
    *("unhurried", "stern", "forbidding", "baleful", "weary", "scornful", "eager", "menacing"),
)
"""Words for a champion's manner, which no mutation can make untrue."""
