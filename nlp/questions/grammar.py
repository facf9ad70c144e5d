"""The forms of question, as patterns of words.

`a|b_c` is "a" or "b c", and `?` makes it optional. A word in capitals stands for a list. The slots are {x} and {y}
for names, {p} for a phrase, {n} for a noun, {r} for a preposition and {q} for a question within the question.
After `>` comes the phrase that the pattern means, if that is not just {p}, or else its inner question.
"""

from nlp.questions.readings import Form

LISTS = {
    "BE": "is|are|was|were|am",
    "DO": "do|does|did",
    "AUX": "is|are|was|were|am|do|does|did|has|have|had",
    "WHO": "who|what",
    "WHICH": "which|what|how_many",
    "IN": "in|at|inside|inside_of|within|on|aboard",
    "KEPT": "located|situated|kept|hidden|found|stored|staying|hiding|being_kept|to_be_found|present",
    "LIST": "list|name|show|show_me|give_me",
    "THE": "the|a|an|all|all_the|some|some_of_the",
    "ONE": "i|we|you|one",
    "TIED": "related|connected|linked|tied",
    "TIE": "relationship|relation|relations|connection|link|tie|ties|history",
    "HAPPENED": "happened|has_happened|occurred|took_place|went_on|became|has_become|has_been_happening",
    "WANT": "want|desire|seek|plan|intend|hope_for|aim_for|plan_to_do|want_to_do|mean_to_do|intend_to_do",
    "LAWS": "rules|laws|axioms",
    "WORLD": "this_world|the_world|this_universe|the_universe|this_setting|the_setting",
}

PATTERNS = {
    Form.CLOCK: """
        what time|day|date|year is it
        what is the date|time""",
    Form.PROFILE: """
        WHO BE {x} like?
        WHO {x} BE
        about|describe|explain|summarise|summarize? {x}
        more|everything|something|all|anything|information|info about|on {x}
        what DO ONE know about|of {x}
        what BE known about|of {x}
        what can you tell me|us about {x}
        what does canon say about {x}""",
    Form.WHERE: """
        where BE {x} KEPT|at?
        where {x} BE KEPT?
        where can|could|do|would|might ONE find {x}
        where can {x} be found
        where has|have {x} been|gone
        where DO {x} go|move|end_up|lie|stand to?
        which|what {n} BE {x} KEPT? IN|part_of
        IN which|what {n} BE {x} KEPT?
        which|what {n} contains {x}
        what BE {x} IN
        what_is|what_was? {x} 's location|whereabouts
        what_is|what_was? the? location|whereabouts of {x}
        find|locate {x}""",
    Form.CONTENTS: """
        WHO BE there|KEPT? IN {x}
        WHO can be found IN {x}
        WHICH {n} BE|can_be|lie there|KEPT? IN {x}
        WHICH {n} DO {x} contain
        what DO {x} contain
        BE there? any|a|an {n} IN {x}
        BE there? anyone|anybody|someone|anything IN {x}
        LIST THE? {n} IN {x}""",
    Form.IS_IN: """
        BE {x} KEPT? IN|part_of {y}""",
    Form.BETWEEN: """
        how? BE {x} TIED to|with {y}
        how? BE {x} and {y} TIED
        how DO {x} know|relate_to|feel_about|get_on_with|stand_with {y}
        how DO {x} and {y} know_each_other|get_on|get_along|relate
        what BE the? TIE between {x} and {y}
        what BE {x} 's TIE to|with {y}
        BE there a|any TIE between {x} and {y}
        what connects|links {x} and|to|with {y}
        WHO BE {x} to {y}
        what DO|has {x} have? to do with {y}""",
    Form.LAST_SCENE: """
        what HAPPENED in|during|at? the|our? last|latest|previous session|scene|time""",
    Form.HAPPENED: """
        what HAPPENED to|IN|with|of|during {x}
        what HAPPENED so_far?
        what BE the history|story of {x}
        what BE {x} 's history|story
        what did {x} do
        what has|have {x} done|been_doing""",
    Form.MEMORIES: """
        what DO {x} remember|recall
        what DO {x} remember|recall about|of? {y}
        DO {x} remember|recall {y}
        what BE {x} 's memories|memory
        what memories DO {x} have
        who remembers|recalls {x} > remembered""",
    Form.GOALS: """
        what DO {x} WANT
        what BE {x} after|planning|plotting|up_to|trying_to_do|planning_to_do
        what BE {x} 's goal|goals|aim|aims|plan|plans|motive|motivation|agenda|objective|objectives
        what BE the goal|goals|aim|aims|plan|plans|motive|agenda|objective|objectives of {x}
        what goals|aims|plans DO {x} have
        what drives|motivates {x}""",
    Form.KNOWERS: """
        who knows|knew|has_heard|is_aware about|of {x}
        who knows|knew {x} 's secret|secrets
        what_is|what_are|what_were {x} 's secret|secrets
        what secrets DO {x} have|keep
        what BE {x} hiding
        who knows|knew|is_aware that? {q}""",
    Form.KNOWS: """
        DO {x} know about|of {y}
        has|have {x} heard about|of {y}
        DO {x} know that? {q}
        BE {x} aware that {q}""",
    Form.BELIEVES: """
        what DO {x} know about|of {q} > about {q}
        where DO {x} think|believe|suppose that? {q} > where {q}
        who DO {x} think|believe|suppose {q} > who {q}
        DO {x} think|believe|suppose that? {q}""",
    Form.LAWS: """
        what BE the LAWS of|in|for WORLD
        what BE the LAWS of|for|about|on {p} in_this_world|in_the_world|here?
        what LAWS govern|apply_to {p}
        how DO {p} work in_this_world|in_the_world|here?""",
    Form.WHEN: """
        when|what_year|what_day|what_date|in_what_year|on_what_day|since_when AUX {x} {p} {y}
        when|what_year|what_day|what_date|in_what_year|on_what_day|since_when AUX {x} and {y} {p}
        when|what_year|what_day|what_date|in_what_year|on_what_day|since_when AUX {x} {p}
        how_long has|have {x} {p} {y}
        how_long has|have {x} {p}
        when|what_year|what_day|what_date|in_what_year|on_what_day BE {x} > happen
        when AUX|will {p}""",
    Form.ATTRIBUTE: """
        WHO BE {x} 's {p}
        WHO {x} 's {p} BE
        WHO|where BE THE? {p} of|in|for|at|to {x}
        how|where BE {x} 's {p}
        LIST? {x} 's {p}
        LIST? THE? {p} of {x}
        WHICH {p} DO {x} have
        DO {x} have a|an|any? {p}
        which|what {p} BE {x}
        how old BE {x} > age
        how tall BE {x} > height
        how big|large BE {x} > size
        how BE {x} pronounced > pronounced
        how do ONE pronounce|say {x} > pronounced
        what BE {x} the|a? god|goddess|deity of > domain
        how heavy BE {x} > weight
        how much BE|DO {x} worth|cost > price
        how many people live in {x} > population
        how BE {x} doing|feeling? > condition
        what state|condition|shape BE {x} in > condition
        what DO {x} look like > appearance
        what do|does {x} do for_a_living? > occupation
        what kind|sort|type of {n} BE {x} > type
        what else? BE {x} also? called|known_as > name
        what other? names DO {x} go by > name""",
    Form.OBJECTS: """
        WHO AUX {x} {p}
        WHO {x} {p}
        WHICH {n} AUX {x} {p}
        {r} WHO AUX {x} {p} > {p} {r}
        {r} which|what {n} AUX {x} {p} > {p} {r}
        where AUX {x} from|come_from > from
        where AUX {x} {p} > {p} in
        whose {p} BE {x} > {p} of""",
    Form.SUBJECTS: """
        WHO {p} {x}
        WHICH {n} {p} {x}
        DO|BE anyone|anybody|someone {p} {x}
        whose BE {x} > owns""",
    Form.IS_TIED: """
        AUX {x} {p} {y}
        BE {x} {y} 's {p} > {p} of
        AUX {x} and {y} {p}""",
    Form.IS_SAME: """
        BE {x} also|the_same_as|the_same_person_as? {y}
        BE {x} and {y} the_same person|place|thing?""",
    Form.IS_SO: """
        AUX {x} {p}""",
    Form.HOLDERS: """
        who BE a|an {p} > occupation {p}
        who speaks {p} > language {p}
        WHICH {n} speak|speaks {p} > language {p}
        WHICH {n} {p}
        who {p}""",
    Form.WORLD: """
        what|how BE {p}
        how many|much {p}""",
}
