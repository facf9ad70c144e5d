"""General English words that hint at what a name names. None comes from a particular book."""

from nlp.extraction.values import Kind


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


MALE_TITLES = word_set(
    """mr mister master sir lord king prince duke baron count earl uncle father brother emperor monsieur herr signor
    senor don marquis viscount friar grandpa grandfather ser"""
)
FEMALE_TITLES = word_set(
    """mrs miss ms madam madame mistress lady dame queen princess duchess baroness countess aunt mother sister
    empress mademoiselle mme mlle signora signorina senora dona frau marchioness auntie granny grandma grandmother"""
)
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | word_set(
        """dr doctor captain capt capn colonel major general admiral commander lieutenant sergeant professor
        prof squire judge reverend rev bishop abbot inspector governor mayor chancellor senator president
        chief elder cousin warden marshal magister archmage sheriff agent deacon parson pastor
        constable corporal col gen lt sgt hon honourable honorable"""
    )
)
# These go with any rank, and never follow another part of a name.
COURTESIES = word_set("mr mrs ms dr mme mlle")
# What a household calls its own: whose they are depends on who is speaking.
KIN = word_set("papa mamma mama ma pa mum mom dad daddy mummy mommy")
PEERAGES = word_set("lord lady duke duchess earl count countess baron baroness marquis viscount")
ROYAL_TITLES = word_set("king queen prince princess emperor empress")
EPITHETS = word_set("old young little poor dear good great big mighty late dearest")
ORDINALS = word_set("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
ARCHAIC = word_set("thou thee thy thine ye tis twas ere lest whilst thither hither whither nay yea whichever messrs")
GREETINGS = word_set("hey hi hello thanks wow yeah yep oh congrats bye sorry")
PLACE_PREFIXES = word_set("mount mt lake loch fort ft port castle cape isle")
# Nouns for places and things that are as often surnames.
SURNAME_NOUNS = word_set(
    "hill wood temple hall lane church ward moor park lake castle stone bell marsh grove vale shore forest mill house"
)
PARTICLES = word_set("van von de del della der di du la le al da bin ibn")
NEVER_NAMES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march july september october
    november december christmas easter north south east west oh ah aye ay alas hello hurrah yes ok okay god
    heaven heavens chapter page majesty highness lordship ladyship excellency honour honor grace mem todo tbd
    bible hullo english french german spanish italian dutch latin greek christian michaelmas whitsuntide
    halloween thanksgiving sabbath providence almighty amen goodbye bye hi hey bah phew pshaw humph faugh hush hark
    gosh ugh ahem maam lo ha lol ooc sirs esq co ste"""
)
# Also people's names, so only their context can tell.
MONTH_NAMES = word_set("april may june august")
SECTION_WORDS = word_set(
    """overview summary description history background biography appearance personality note goal motivation
    secret relationship geography culture economy government religion politics life introduction detail trait
    ability equipment hook rumor rumour event character people place location faction item npc info lore
    setting timeline origin feature member ally enemy contents epilogue prologue role career death legacy"""
)

SPEECH_VERBS = word_set(
    """say ask answer reply cry exclaim remark declare continue add whisper shout inquire enquire return
    observe murmur mutter explain repeat respond retort roar growl sigh sob scream announce demand insist
    admit snap"""
)
PERSON_VERBS = SPEECH_VERBS - word_set("continue return add roar") | word_set(
    """think know look smile laugh nod walk sit tell speak want wish love hate believe feel hear see marry eat
    drink sleep weep bark jump live die wear carry owe fear hope decide remember steal swear kill meet
    betray"""
)
TRAVEL_VERBS = word_set("go come return travel sail ride walk journey move flee march fly get send carry back road way")
ARRIVAL_VERBS = word_set("reach enter rule govern found besiege invade conquer inhabit")

_NOUNS: dict[Kind, frozenset[str]] = {
    "CHARACTER": TITLES
    | word_set(
        """man woman boy girl child person son daughter wife husband widow friend nephew niece twin heir ruler
        leader founder owner servant maid witch wizard mage sorcerer sorceress priest priestess monk nun
        oracle seer prophet knight soldier guard guardian warrior hunter ranger thief spy assassin smuggler
        pirate sailor seaman mate cook merchant trader farmer smith keeper healer scholar scribe bard poet
        apprentice clerk lawyer teacher student pilot engineer detective officer mercenary druid cleric
        paladin rogue god goddess dragon giant dwarf elf orc goblin troll demon ghost vampire robot beast
        creature dog cat horse wolf bear lion tiger fox bird crow raven parrot mouse rat alchemist
        cartographer navigator baker miller regent envoy ambassador steward orphan outlaw hero lover gentleman
        fellow deity grandson granddaughter bride nurse governess housekeeper butler rector vicar
        curate minister physician surgeon painter author philosopher halfling gnome stranger"""
    ),
    "LOCATION": word_set(
        """city town village hamlet port harbour harbor capital kingdom realm empire land country province
        region county district quarter ward street road lane avenue square market bridge gate castle palace
        fortress fort keep citadel tower temple shrine abbey church cathedral monastery inn tavern hotel hall
        manor farm mill mine library museum school academy prison island isle sea ocean lake river bay cove
        coast shore strait gulf cape reef shoal mountain mount hill peak pass valley vale forest wood grove
        marsh swamp fen moor desert waste plain cave cavern ruin continent world planet moon station
        settlement outpost colony stronghold anchorage inlet park garden court dock lighthouse sanctum
        archipelago place nation state territory canyon cliff creek hospital parish borough shire boulevard terrace
        crescent row alley wharf quay pier heath common downs sound channel point falls springs ranch
        plantation estate cottage lodge grange rectory vicarage chapel college university theatre saloon
        republic commonwealth duchy barony jungle glen dale ridge beach haven ford landing room"""
    ),
    "FACTION": word_set(
        """guild order clan tribe family house dynasty company band gang crew army legion fleet navy council
        senate parliament league alliance union brotherhood sisterhood fellowship society cult sect circle
        coven syndicate cartel faction party group organization organisation network watch assembly covenant
        corporation federation people folk conclave collective consortium coalition office ministry
        committee club regiment association bureau agency"""
    ),
    "ITEM": word_set(
        """sword blade dagger knife axe spear bow hammer staff wand shield armour armor helm helmet crown ring
        amulet necklace pendant jewel gem stone orb crystal cloak robe cap hat shoe boot slipper belt glove
        key book tome scroll map ledger letter mirror lamp lantern bell horn harp cup chalice compass coin
        potion relic artifact artefact weapon ship boat schooner vessel brig sloop galleon frigate starship
        machine steamer yacht barque cutter"""
    ),
    "CONCEPT": word_set(
        """war battle siege treaty pact accord law oath curse spell magic ritual rite festival feast prophecy
        plague age era religion faith doctrine language custom tradition legend song art discipline rebellion
        revolution disease ceremony holiday"""
    ),
}
_KIND_OF_NOUN = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns}
PLACE_ENDINGS = ("shire", "land", "burg", "burgh", "borough", "ville", "mouth", "minster", "chester", "polis", "stan")
ABSTRACT_ENDINGS = ("ism", "ity", "ness", "tion", "ment", "ology", "ship", "ist", "iety", "ory", "dom")
_TRADES = ("man", "master", "smith", "keeper", "wright", "maker", "monger")


def is_speech_verb(word: str) -> bool:
    """Takes a lemma, or the past form that the tagger leaves unrecognised at the head of a tag."""
    word = word.lower()
    stems = (
        word,
        word.removesuffix("ed"),
        word.removesuffix("d"),
        word.removesuffix("s"),
        word.replace("ied", "y"),
    )
    return word == "said" or not SPEECH_VERBS.isdisjoint(stems)


def singular(noun: str) -> str:
    for plural, ending in (
        ("ies", "y"),
        ("ves", "f"),
        ("men", "man"),
        ("mice", "mouse"),
        ("es", ""),
        ("s", ""),
    ):
        if noun.endswith(plural) and (stem := noun.removesuffix(plural) + ending) in _KIND_OF_NOUN:
            return stem
    return noun


def kind_of_noun(noun: str) -> Kind | None:
    """What something is that can be called by this lower-case noun. Several people are a faction."""
    if noun in _KIND_OF_NOUN:
        return _KIND_OF_NOUN[noun]
    if kind := _KIND_OF_NOUN.get(singular(noun)):
        return "FACTION" if kind == "CHARACTER" else kind
    return "CHARACTER" if noun.endswith(_TRADES) and len(noun) > 5 else None
