; How the keywords are spelt: first the mark for a code that has no meaning, then codes C0h to
; FFh, then 40h to 42h.

keywords:
        defb QUERY + INVERSE
        defb QUOTE, QUOTE + INVERSE
        spell A,T
        spell T,A,B
        defb QUERY + INVERSE
        spell C,O,D,E
        spell V,A,L
        spell L,E,N
        spell S,I,N
        spell C,O,S
        spell T,A,N
        spell A,S,N
        spell A,C,S
        spell A,T,N
        spell L,N
        spell E,X,P
        spell I,N,T
        spell S,Q,R
        spell S,G,N
        spell A,B,S
        spell P,E,E,K
        spell U,S,R
        spell S,T,R,DOLLAR
        spell C,H,R,DOLLAR
        spell N,O,T
        defb TIMES, TIMES + INVERSE
        spell O,R
        spell A,N,D
        defb LESS, EQUALS + INVERSE
        defb GREATER, EQUALS + INVERSE
        defb LESS, GREATER + INVERSE
        spell T,H,E,N
        spell T,O
        spell S,T,E,P
        spell L,P,R,I,N,T
        spell L,L,I,S,T
        spell S,T,O,P
        spell S,L,O,W
        spell F,A,S,T
        spell N,E,W
        spell S,C,R,O,L,L
        spell C,O,N,T
        spell D,I,M
        spell R,E,M
        spell F,O,R
        spell G,O,T,O
        spell G,O,S,U,B
        spell I,N,P,U,T
        spell L,O,A,D
        spell L,I,S,T
        spell L,E,T
        spell P,A,U,S,E
        spell N,E,X,T
        spell P,O,K,E
        spell P,R,I,N,T
        spell P,L,O,T
        spell R,U,N
        spell S,A,V,E
        spell R,A,N,D
        spell I,F
        spell C,L,S
        spell U,N,P,L,O,T
        spell C,L,E,A,R
        spell R,E,T,U,R,N
        spell C,O,P,Y
        spell R,N,D
        spell I,N,K,E,Y,DOLLAR
        spell P,I
