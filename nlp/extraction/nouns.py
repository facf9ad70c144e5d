"""General English words for what lasts about a person: trades, belongings, looks and character."""

from nlp.extraction.cues import kind_of_noun, word_set

_TRADES = word_set(
    """pilot sailor seaman mate boatswain coxswain gunner navigator carpenter cook chef steward purser captain admiral
    commander general colonel lieutenant sergeant officer soldier guard knight squire mercenary warrior scout ranger
    hunter spy assassin thief smuggler pirate buccaneer bandit beggar merchant trader banker clerk scribe lawyer
    solicitor barrister judge magistrate sheriff constable detective inspector supervisor doctor physician surgeon
    nurse healer midwife apothecary priest priestess monk nun bishop abbot abbess cleric paladin druid oracle seer
    wizard witch mage sorcerer sorceress warlock necromancer bard poet singer dancer actor actress painter sculptor
    writer author editor reporter teacher professor tutor governess student scholar engineer architect inventor
    farmer shepherd gardener miller baker butcher brewer tailor weaver potter cobbler mason miner smith keeper
    servant maid butler valet porter driver courier messenger herald envoy ambassador diplomat mayor governor
    chancellor minister senator warden jailer landlord landlady bartender barkeep waiter waitress cartographer
    counselor counsellor manager mechanic medic agent rogue fighter barbarian artificer apprentice tinker jester
    librarian historian musician magician technician politician alchemist herbalist archivist artist scientist
    journalist chemist botanist dentist therapist guide explorer designer programmer accountant"""
)
TITLED = {"dr": "doctor", "capt": "captain", "cap'n": "captain", "cap’n": "captain", "prof": "professor"}
_TRADE_ENDINGS = (
    "smith",
    "keeper",
    "wright",
    "maker",
    "monger",
    "master",
    "mistress",
    "man",
    "ologist",
    "mancer",
    "neer",
)
_NO_TRADES = word_set("gentleman nobleman kinsman madman countryman freshman human woman gentlewoman landsman")
_PEOPLE = word_set(
    """lad lass chap youth coward fool rascal villain scoundrel traitor drunkard liar humbug genius bully brute
    stranger foreigner native bachelor invalid cripple lunatic madman patient veteran exile prisoner slave noble
    shipmate messmate comrade companion owner master runner swimmer rider shot favourite favorite expert"""
)
ANIMALS = word_set("dog cat horse mare pony mule parrot hawk falcon raven owl hound wolf dragon pet puppy kitten")
_GEAR = word_set(
    """crutch cane pipe pistol musket rifle gun revolver cutlass sabre dirk knife chest treasure hoard fortune diary
    journal wig spectacles telescope whistle basket carriage cart wagon coach yacht cottage hut cabin estate shop
    house cave farm castle palace workshop crew gang army car guitar violin launch pension chart"""
)
# That someone has one of these says nothing of them, unless more is said of it.
COMMONPLACE = word_set("house pipe compass chart map basket knife lantern mirror chest boat weapon machine")
_TRIFLES = word_set("hat cap shoe boot belt glove coat book letter cup coin key lamp bell bow stone")
FEATURES = word_set(
    """hair beard moustache mustache whisker eyebrow nose chin jaw forehead complexion skin scar tattoo squint limp
    tooth ear leg finger wing tail horn claw figure build accent temper reputation talent gift habit knack
    mane fur lock curl paw fang snout hump stammer lisp disease gout asthma"""
)
LOOKS = word_set(
    """black white grey gray brown red golden yellow fair dark blond blonde auburn sandy grizzled silver green blue
    long short curly bushy shaggy silky wavy thick thin sharp pointed hooked aquiline broad square crooked bald"""
)
MATERIALS = word_set("wooden timber iron steel brass copper tin silver gold golden ivory leather silk glass bronze")
_SORTS = word_set(
    """criminal hypocrite miser spendthrift gambler glutton hermit recluse heiress spinster widower aristocrat
    peasant nomad refugee fugitive convict rebel deserter castaway murderer robber swindler impostor
    traveller traveler adventurer fencer archer marksman drinker descendant assistant amateur"""
)
TRAITS = word_set(
    """tall short fat thin lean stout slender strong old young elderly rich wealthy poor blind deaf lame bald
    handsome beautiful pretty ugly brave bold cowardly timid cruel kind gentle honest loyal faithful wise clever
    intelligent cunning sly stupid foolish proud vain greedy generous stubborn pious wicked evil powerful famous
    dangerous immortal mad insane steady shrewd ruthless ambitious trustworthy treacherous learned skilled popular
    courageous noble genteel reliable lazy shy small big huge large dark fair agile nimble brisk civil polite
    sensible resolute fearless fierce savage mighty useless capable competent able-bodied gallant fertile barren
    selfish truthful deceitful superstitious miserly haughty arrogant humble modest thrifty devout eccentric
    illiterate mute plump gaunt wiry burly lanky muscular frail middle-aged unmarried childless"""
)


def is_trade(noun: str) -> bool:
    return noun in _TRADES or (noun.endswith(_TRADE_ENDINGS) and len(noun) > 6 and noun not in _NO_TRADES)


def is_person(noun: str) -> bool:
    return noun in _PEOPLE or is_trade(noun) or kind_of_noun(noun) == "CHARACTER"


def is_sort_of_person(noun: str) -> bool:
    """What someone can be called, though the word alone would not show that anyone is meant."""
    is_adherent = noun.endswith(("ist", "ician", "arian")) and len(noun) > 6
    return is_person(noun) or noun in _SORTS or noun in ANIMALS or is_adherent


def is_belonging(noun: str) -> bool:
    return noun in ANIMALS or noun in _GEAR or (kind_of_noun(noun) == "ITEM" and noun not in _TRIFLES)
