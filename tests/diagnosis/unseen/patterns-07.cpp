#include <iostream>
#include <cstring>
using namespace std;

int b[6][6];
bool called[100];

bool on(int r, int c) { return b[r][c] == 0 || called[b[r][c]]; }

void put(int r, int c, int v)
{
    cout << r << ',' << c << ',';
    if (v == 0) cout << "FREE" << endl;
    else cout << v << endl;
}

bool bingo()
{
    int n = 0;
    for (int i = 1; i <= 5; i++)
        if (on(i,1) && on(i,2) && on(i,3) && on(i,4) && on(i,5)) {
            n++;
            cout << "BINGO #1" << endl;
            for (int j = 1; j <= 5; j++) put(i, j, b[i][j]);
        }
    for (int i = 1; i <= 5; i++)
        if (on(1,i) && on(2,i) && on(3,i) && on(4,i) && on(5,i)) {
            n++;
            cout << "BINGO #2" << endl;
            for (int j = 1; j <= 5; j++) put(i, j, b[j][i]);
        }
    if (on(1,1) && on(1,5) && on(5,1) && on(5,5)) {
        n++;
        cout << "BINGO #3" << endl;
        for (int i = 1; i <= 5; i += 4)
            for (int j = 1; j <= 5; j += 4) put(i, j, b[i][j]);
    }
    if (on(1,1) && on(2,2) && on(3,3) && on(4,4) && on(5,5)) {
        n++;
        cout << "BINGO #4" << endl;
        for (int i = 1; i <= 5; i++) put(i, i, b[i][i]);
    }
    if (on(1,5) && on(2,4) && on(3,3) && on(4,2) && on(5,1)) {
        n++;
        cout << "BINGO #4" << endl;
        for (int i = 1; i <= 5; i++) put(i, 6 - i, b[i][6 - i]);
    }
    return n > 0;
}

int main()
{
    while (true) {
        for (int i = 1; i <= 5; i++)
            for (int j = 1; j <= 5; j++)
                if (!(cin >> b[i][j])) return 0;
        bool over = false;
        int c;
        while (cin >> c && c != 0) {
            called[c] = true;
            if (!over) over = bingo();
        }
        if (!over) cout << "No BINGO on this card." << endl;
        cout << endl;
    }
}
