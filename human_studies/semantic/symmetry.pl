% The rules of Suchan, Bhatt, Varadarajan, Amirshahi and Yu, "Semantic Analysis of (Reflectional)
% Visual Symmetry" (Advances in Cognitive Systems, 2018), with the predicates of their Table 1.
%
% A structure is [Id] or [Left, Right]. Your own rules may use every predicate here, add clauses to
% the multifile ones, and change a threshold with a fact such as threshold(patch_similarity, 0.8).

% The facts about an image, in pixels of a view in which the axis is vertical.
:- dynamic
    looked_for/2,       % looked_for(Kind, axis(X)): Kind is patch or object.
    element/4,          % element(Id, Kind, Class, rect(CentreX, CentreY, Width, Height))
    joint/4,            % joint(Id, Joint, X, Y)
    divergence/5,       % divergence(Structure, Position, Size, Ratio, Mean): 0 is perfect.
    similarity/3,       % similarity(Structure, Perceptual, Semantic): 1 is perfect, or unknown.
    pose_divergence/3.  % pose_divergence(Structure, Part, Value)

:- multifile
    looked_for/2, element/4, joint/4, divergence/5, similarity/3, pose_divergence/3,
    threshold/2, symmetrical_structure/2.

% The paper gives no thresholds, and these were not fitted to any data.
default_threshold(on_axis, 0.1).
default_threshold(patch_divergence, 0.1).
default_threshold(patch_similarity, 0.7).
default_threshold(object_divergence, 0.15).
default_threshold(object_similarity, 0.5).
default_threshold(upper_body, 0.1).
default_threshold(legs, 0.1).
default_threshold(facing_direction, 15).  % Degrees.

threshold_in_force(Name, Value) :- threshold(Name, Own), !, Value = Own.
threshold_in_force(Name, Value) :- default_threshold(Name, Value).

at_most(Value, Name) :- threshold_in_force(Name, Limit), Value =< Limit.
at_least(Value, Name) :- threshold_in_force(Name, Limit), Value >= Limit.

divergence(S, Mean) :- divergence(S, _, _, _, Mean).
perceptual_similarity(S, Value) :- similarity(S, Value, _), number(Value).
semantic_similarity(S, Value) :- similarity(S, _, Value), number(Value).

% Side is left, right or on.
orientation(Id, Side) :-
    element(Id, Kind, _, rect(X, _, _, _)),
    looked_for(Kind, axis(Axis)),
    (   divergence([Id], Offset), at_most(Offset, on_axis) -> Side = on
    ;   X < Axis -> Side = left
    ;   Side = right
    ).

% One element on the axis, or one on each side with about the same place, size and shape.
placed(Kind, [Id]) :-
    element(Id, Kind, _, _),
    orientation(Id, on).
placed(Kind, [Left, Right]) :-
    divergence([Left, Right], Divergence),
    element(Left, Kind, _, _),
    atom_concat(Kind, '_divergence', Name),
    at_most(Divergence, Name),
    orientation(Left, left),
    orientation(Right, right).

% Patches must look alike. Two people balance each other even if they do not.
symmetrical_structure(patch, S) :-
    placed(patch, S),
    perceptual_similarity(S, Value),
    at_least(Value, patch_similarity).
symmetrical_structure(object, S) :-
    placed(object, S),
    semantic_similarity(S, Value),
    at_least(Value, object_similarity).

% The elements of a kind that are in some symmetric structure, and those in none.
partition_elements(Kind, Symmetric, Others) :-
    findall(Id, (symmetrical_structure(Kind, S), member(Id, S)), Members),
    sort(Members, Symmetric),
    findall(Id, (element(Id, Kind, _, _), \+ memberchk(Id, Symmetric)), Others).

symmetrical_element(E) :- partition_elements(_, Symmetric, _), member(E, Symmetric).
non_symmetrical_element(E) :- partition_elements(_, _, Others), member(E, Others).

symmetrical_objects(S) :- symmetrical_structure(object, S).
non_symmetrical_objects(E) :- partition_elements(object, _, Others), member(E, Others).

% A part with nothing to compare is in neither list.
pose_parts(S, Symmetric, Others) :-
    symmetrical_objects(S),
    once(pose_divergence(S, _, _)),
    findall(Part, (pose_divergence(S, Part, Value), at_most(Value, Part)), Symmetric),
    findall(Part, (pose_divergence(S, Part, Value), \+ at_most(Value, Part)), Others).

symmetrical_body_pose(S, Parts) :- pose_parts(S, Parts, _).
non_symmetrical_body_pose(S, Parts) :- pose_parts(S, _, Parts).

% The mean of Value over the solutions of Goal, to four decimals, or Otherwise if there are none.
mean_of(Value, Goal, Otherwise, Mean) :-
    findall(Value, Goal, Values),
    length(Values, Count),
    sum_list(Values, Sum),
    (   Count =:= 0 -> Mean = Otherwise
    ;   Mean is round(10000 * Sum / Count) / 10000.0
    ).

% Counts are of elements, and means over symmetric structures. A kind that was not looked for has
% no statistics.
statistics_of(Kind, Similarity, Count, Symmetric, MeanDivergence, MeanSimilarity) :-
    looked_for(Kind, _),
    partition_elements(Kind, Members, Others),
    length(Members, Symmetric),
    length(Others, Rest),
    Count is Symmetric + Rest,
    findall(S, symmetrical_structure(Kind, S), Structures),
    mean_of(D, (member(S, Structures), divergence(S, D)), 1, MeanDivergence),
    mean_of(V, (member(S, Structures), call(Similarity, S, V)), 0, MeanSimilarity).

symmetry_stats(NP, NSP, MD, MS) :- statistics_of(patch, perceptual_similarity, NP, NSP, MD, MS).
symmetrical_objects_stats(NO, NSO, MD, MS) :-
    statistics_of(object, semantic_similarity, NO, NSO, MD, MS).

% The paper's feature sets fs2 and fs3. A share of nothing is 0.
patch_features(NP, NSP, Share, MD, MS, Position, Size, Ratio) :-
    symmetry_stats(NP, NSP, MD, MS),
    Share is NSP / max(NP, 1),
    findall(S, symmetrical_structure(patch, S), Structures),
    mean_of(V, (member(S, Structures), divergence(S, V, _, _, _)), 1, Position),
    mean_of(V, (member(S, Structures), divergence(S, _, V, _, _)), 1, Size),
    mean_of(V, (member(S, Structures), divergence(S, _, _, V, _)), 1, Ratio).

object_features(NO, NSO, Share, MD, MS, People) :-
    symmetrical_objects_stats(NO, NSO, MD, MS),
    Share is NSO / max(NO, 1),
    findall(Id, element(Id, object, person, _), Ids),
    length(Ids, People).

pose_features(UpperBody, Legs, Facing) :-
    maplist(symmetric_share, [upper_body, legs, facing_direction], [UpperBody, Legs, Facing]).

symmetric_share(Part, Share) :-
    mean_of(V, ( symmetrical_objects(S),
                 pose_divergence(S, Part, Value),
                 (at_most(Value, Part) -> V = 1 ; V = 0)
               ), 0, Share).
